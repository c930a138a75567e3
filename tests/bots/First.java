import java.util.ArrayList;
import java.util.Scanner;

/** Plays the first legal action. With the argument "hoard", it keeps all the memory that it can get. */
public class First {
    static byte[] garbage;

    public static void main(String[] arguments) {
        var hoard = new ArrayList<byte[]>();
        for (var input = new Scanner(System.in); input.hasNextLine(); ) {
            String line = input.nextLine();
            if (!line.startsWith("{\"type\":\"act\"")) continue;
            while (arguments.length > 0) hoard.add(new byte[1 << 20]);
            // Garbage must not count as memory in use.
            for (int count = 0; count < 8; count++) garbage = new byte[1 << 20];
            System.out.println(firstItem(line.substring(line.lastIndexOf("\"legal\":[") + 9)));
        }
    }

    static String firstItem(String items) {
        int end = 0;
        for (int depth = 0; depth > 0 || ",]".indexOf(items.charAt(end)) < 0; end++) {
            if ("[{".indexOf(items.charAt(end)) >= 0) depth++;
            if ("]}".indexOf(items.charAt(end)) >= 0) depth--;
        }
        return items.substring(0, end);
    }
}
