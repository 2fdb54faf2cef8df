import java.nio.file.Files;
import java.nio.file.Path;

/** Prints each board of a breadcrumb traversal: java Breadcrumbs.java MAZE ROW COL */
public class Breadcrumbs {
    static final int[][] WAYS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static char[][] board;
    static int steps = 0;

    public static void main(String[] args) throws Exception {
        board = Files.readAllLines(Path.of(args[0])).stream()
                .map(line -> line.replace(" ", "").toCharArray())
                .toArray(char[][]::new);
        boolean out = explore(Integer.parseInt(args[1]), Integer.parseInt(args[2]), true);
        System.out.println(out ? "Found the exit." : "There is no exit.");
    }

    static boolean explore(int row, int col, boolean atEntrance) {
        show(row, col);
        boolean onEdge = row == 0 || col == 0 || row == board.length - 1 || col == board[0].length - 1;
        if (onEdge && !atEntrance) return true;
        for (int[] way : WAYS) {
            int r = row + way[0], c = col + way[1];
            if (r < 0 || c < 0 || r >= board.length || c >= board[0].length || board[r][c] != '.') continue;
            if (explore(r, c, false)) return true;
            show(row, col);
        }
        board[row][col] = '0';
        return false;
    }

    static void show(int row, int col) {
        board[row][col] = 'A';
        System.out.println("Step " + steps++);
        for (char[] line : board) System.out.println(new String(line));
        System.out.println();
        board[row][col] = '-';
    }
}
