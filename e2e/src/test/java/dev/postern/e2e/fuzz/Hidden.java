package dev.postern.e2e.fuzz;

import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Installation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reaches parsers that are private to their packages, or part of a service, so that none is opened up for a test. */
final class Hidden {
    private static final ClassLoader SERVICES = Unchecked.get(Hidden::services);

    private Hidden() {}

    /** Calls a static method of a class under {@code dev.postern}, or its constructor if the name is {@code new}. */
    static Object call(String type, String name, Object... arguments) {
        return invoke(Unchecked.get(() -> SERVICES.loadClass("dev.postern." + type)), null, name, arguments);
    }

    static Object on(Object target, String name, Object... arguments) {
        return invoke(target.getClass(), target, name, arguments);
    }

    private static Object invoke(Class<?> owner, Object target, String name, Object... arguments) {
        try {
            Executable found = Stream.<Executable>of(
                            name.equals("new") ? owner.getDeclaredConstructors() : owner.getDeclaredMethods())
                    .filter(each ->
                            each instanceof Constructor<?> || each.getName().equals(name))
                    .filter(each -> each.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow();
            found.setAccessible(true);
            return found instanceof Method method
                    ? method.invoke(target, arguments)
                    : ((Constructor<?>) found).newInstance(arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof IOException io
                    ? new UncheckedIOException(io)
                    : (RuntimeException) e.getCause();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName(), e);
        }
    }

    private static ClassLoader services() throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String module : List.of("controller-svc", "credential-svc", "examples/postgresql-service")) {
            Path target = Installation.current().root().resolve(module + "/target");
            try (Stream<Path> jars = Files.list(target.resolve("quarkus-app/lib/main"))) {
                for (Path path : Stream.concat(Stream.of(target.resolve("classes")), jars.sorted())
                        .toList()) {
                    urls.add(path.toUri().toURL());
                }
            }
        }
        return new URLClassLoader(urls.toArray(URL[]::new), Hidden.class.getClassLoader());
    }
}
