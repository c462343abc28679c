// A correct solution that takes no trouble over speed: synchronised iostream and std::queue.
#include <array>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int L, R, C;
    while (cin >> L >> R >> C && L) {
        vector<vector<vector<char>>> grid(L + 2, vector<vector<char>>(R + 2, vector<char>(C + 2, '#')));
        queue<array<int, 4>> waiting;
        for (int z = 1; z <= L; z++)
            for (int y = 1; y <= R; y++)
                for (int x = 1; x <= C; x++) {
                    cin >> grid[z][y][x];
                    if (grid[z][y][x] == 'S') waiting.push({z, y, x, 0});
                }
        int answer = 0;
        for (; !waiting.empty() && !answer; waiting.pop())
            for (int k = 0; k < 6; k++) {
                array<int, 4> to = waiting.front();
                to[k / 2] += k % 2 ? 1 : -1;
                to[3]++;
                char &cell = grid[to[0]][to[1]][to[2]];
                if (cell == 'E') answer = to[3];
                if (cell == '.') waiting.push(to);
                cell = '#';
            }
        if (answer) cout << "Escaped in " << answer << " minute(s)." << endl;
        else cout << "Trapped!" << endl;
    }
}
