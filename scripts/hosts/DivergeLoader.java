import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Loads the program's classes afresh, with {@code System.exit} pointed at the host. */
final class DivergeLoader extends ClassLoader {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int POOL_COUNT_AT = 8;
    /** The size of a constant after its tag, by tag. A UTF8's text comes on top. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                        4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final Map<String, byte[]> classes;

    DivergeLoader(Map<String, byte[]> classes) {
        super(DivergeLoader.class.getClassLoader());
        this.classes = classes;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    static Map<String, byte[]> readClasses(String folder) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        collect(new File(folder), "", classes);
        return classes;
    }

    private static void collect(File folder, String prefix, Map<String, byte[]> classes)
        throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                collect(file, name + ".", classes);
            } else if (name.endsWith(".class")) {
                try (FileInputStream in = new FileInputStream(file)) {
                    classes.put(name.substring(0, name.lastIndexOf('.')),
                                repointExit(in.readAllBytes()));
                }
            }
        }
    }

    private static String text(ByteBuffer file, int[] starts, int referenceAt) {
        int at = starts[file.getChar(referenceAt)];
        return new String(file.array(), at + 3, file.getChar(at + 1), StandardCharsets.UTF_8);
    }

    /** Adds two constants that name the host, and makes each reference to exit use them. */
    private static byte[] repointExit(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(POOL_COUNT_AT);
        int[] starts = new int[count];
        int end = POOL_COUNT_AT + 2;
        for (int i = 1; i < count; i++) {
            int tag = bytes[end];
            starts[i] = end;
            end += 1 + SIZES[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
            i += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        for (int at : starts) {
            if (at == 0 || bytes[at] != METHOD) {
                continue;
            }
            String method = text(file, starts, starts[file.getChar(at + 1)] + 1) + "." +
                            text(file, starts, starts[file.getChar(at + 3)] + 1);
            if (method.equals("java/lang/Runtime.addShutdownHook")) {
                throw new IOException("a shutdown hook needs a JVM of its own");
            }
            if (method.equals("java/lang/System.exit")) {
                file.putChar(at + 1, (char)(count + 1));
            }
        }
        file.putChar(POOL_COUNT_AT, (char)(count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, end);
        out.writeByte(UTF8);
        out.writeUTF("DivergeHost");
        out.writeByte(CLASS);
        out.writeChar(count);
        out.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }
}
