// The faulty solution of docs/judging.md. It passes the sample.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    for (int L, R, C; cin >> L >> R >> C && L;) {
        string cells, row;
        for (int i = 0; i < L * R && cin >> row; i++) cells += row;
        vector<int> minutes(cells.size(), -1);
        queue<int> waiting;
        waiting.push(cells.find('S'));
        minutes[waiting.front()] = 0;
        for (; !waiting.empty(); waiting.pop()) {
            int at = waiting.front(), x = at % C;
            auto go = [&](bool allowed, int to) {
                if (!allowed || cells[to] == '#' || minutes[to] >= 0) return;
                minutes[to] = minutes[at] + 1;
                waiting.push(to);
            };
            go(x > 0, at - 1), go(x < C - 1, at + 1);
            go(at - C >= 0, at - C), go(at + C < L * R * C, at + C);
            go(at - R * C >= 0, at - R * C), go(at + R * C < L * R * C, at + R * C);
        }
        int answer = minutes[cells.find('E')];
        cout << (answer < 0 ? "Trapped!" : "Escaped in " + to_string(answer) + " minute(s).") << "\n";
    }
}
