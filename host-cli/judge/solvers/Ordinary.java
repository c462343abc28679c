// A correct solution with a package, a nested class, and names outside ASCII: 迷宫.
package course.week3;

import java.util.*;

/* Not the public class Decoy { void main( } */
class Cell {
    final int z, y, x, minutes;
    Cell(int z, int y, int x, int minutes) { this.z = z; this.y = y; this.x = x; this.minutes = minutes; }
}

public class 地牢 {
    static final String DECOY = "\"} public class Decoy {";
    static final int[][] MOVES = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

    static class Start {
        public static void main(String[] arguments) {
            Scanner in = new Scanner(System.in);
            for (int levels; (levels = in.nextInt()) != 0; ) {
                int rows = in.nextInt(), columns = in.nextInt();
                Map<String, Character> unseen = new HashMap<>();
                Deque<Cell> waiting = new ArrayDeque<>();
                for (int i = 0; i < levels * rows; i++) {
                    String row = in.next();
                    for (int x = 0; x < columns; x++) {
                        if (row.charAt(x) == 'S') waiting.add(new Cell(i / rows, i % rows, x, 0));
                        else if (row.charAt(x) != '#') unseen.put(i / rows + " " + i % rows + " " + x, row.charAt(x));
                    }
                }
                String answer = "Trapped!";
                for (Cell at; (at = waiting.poll()) != null; )
                    for (int[] move : MOVES) {
                        Cell to = new Cell(at.z + move[0], at.y + move[1], at.x + move[2], at.minutes + 1);
                        Character cell = unseen.remove(to.z + " " + to.y + " " + to.x);
                        if (cell != null) waiting.add(to);
                        if (cell != null && cell == 'E') answer = "Escaped in " + to.minutes + " minute(s).";
                    }
                System.out.println(answer);
            }
        }
    }
}
