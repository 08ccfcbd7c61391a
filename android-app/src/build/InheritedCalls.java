import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Copies classes for the API check, naming Android's class in each call of a method inherited from it. The compiler
 * names our subclass there, and the check would pass such a call unseen. Arguments: the classes, the copy.
 */
final class InheritedCalls {
    private static final Map<String, ClassNode> OURS = new HashMap<>();

    public static void main(String[] args) throws IOException {
        try (var files = Files.find(
                Path.of(args[0]), 99, (file, attributes) -> file.toString().endsWith(".class"))) {
            for (var file : files.toList()) {
                var type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                OURS.put(type.name, type);
            }
        }
        for (var type : OURS.values()) {
            type.methods.forEach(method -> method.instructions.forEach(instruction -> {
                if (instruction instanceof MethodInsnNode call) {
                    call.owner = owner(call);
                }
            }));
            var writer = new ClassWriter(0);
            type.accept(writer);
            var copy = Path.of(args[1], type.name + ".class");
            Files.createDirectories(copy.getParent());
            Files.write(copy, writer.toByteArray());
        }
    }

    private static String owner(MethodInsnNode call) {
        var name = call.owner;
        while (OURS.containsKey(name) && !declares(OURS.get(name), call)) {
            name = OURS.get(name).superName;
        }
        return name.startsWith("android/") ? name : call.owner;
    }

    private static boolean declares(ClassNode type, MethodInsnNode call) {
        return type.methods.stream().anyMatch(method -> method.name.equals(call.name) && method.desc.equals(call.desc))
                || type.interfaces.stream().anyMatch(name -> OURS.containsKey(name) && declares(OURS.get(name), call));
    }
}
