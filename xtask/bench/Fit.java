import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.*;

public class Fit {
    static class Model extends J48 {
        ClassifierTree root() { return m_root; }
    }

    static int depth(ClassifierTree tree) {
        int deepest = 0;
        if (!tree.isLeaf()) for (ClassifierTree son : tree.getSons()) deepest = Math.max(deepest, 1 + depth(son));
        return deepest;
    }

    static double cpu() {
        return ProcessHandle.current().info().totalCpuDuration().get().toNanos() / 1e9;
    }

    static String peak() {
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/status")))
                if (line.startsWith("VmHWM")) return "" + Long.parseLong(line.replaceAll("\\D", "")) / 1024;
        } catch (java.io.IOException e) { }
        return "null";
    }

    public static void main(String[] args) throws Exception {
        int n = Integer.parseInt(args[1]);
        ArrayList<Attribute> attributes = new ArrayList<>();
        for (String arity : args[2].split(",")) {
            List<String> values = new ArrayList<>();
            for (int v = 0; v < Integer.parseInt(arity); v++) values.add("v" + v);
            String name = "x" + attributes.size();
            attributes.add(values.isEmpty() ? new Attribute(name) : new Attribute(name, values));
        }
        double[][] rows = new double[n][attributes.size()];
        ByteBuffer column = ByteBuffer.allocateDirect(8 * n).order(ByteOrder.LITTLE_ENDIAN);
        try (FileChannel input = FileChannel.open(Path.of(args[0]))) {
            for (int j = 0; j < attributes.size(); j++) {
                column.clear();
                while (column.hasRemaining() && input.read(column) >= 0) { }
                for (int i = 0; i < n; i++) rows[i][j] = column.getDouble(8 * i);
            }
        }
        Instances data = new Instances("data", attributes, n);
        data.setClassIndex(attributes.size() - 1);
        for (double[] row : rows) data.add(new DenseInstance(1, row));
        Model model = new Model();
        model.setUnpruned(true);
        model.setDoNotMakeSplitPointActualValue(true);
        double cpu = cpu();
        long t0 = System.nanoTime();
        model.buildClassifier(data);
        long t1 = System.nanoTime();
        cpu = cpu() - cpu;
        String peak = peak();
        long t2 = System.nanoTime();
        int right = 0;
        for (Instance row : data) if (model.classifyInstance(row) == row.classValue()) right++;
        long t3 = System.nanoTime();
        System.out.println(String.format(Locale.ROOT,
            "{'version':'%s','fit_s':%f,'fit_cpu_s':%f,'predict_s':%f,'peak_mb':%s,'leaves':%d,'depth':%d,'train':%f}",
            Version.VERSION, (t1 - t0) / 1e9, cpu, (t3 - t2) / 1e9, peak, (int) model.measureNumLeaves(),
            depth(model.root()), right / (double) n).replace('\'', '"'));
    }
}
