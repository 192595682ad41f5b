package dev.postern.e2e.docs;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Finds files of the checkout, apart from tests, build output and hidden directories. */
final class SourceFiles {
    private SourceFiles() {}

    static List<Path> endingIn(String suffix) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(Reference.ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                boolean skipped = Reference.ROOT
                        .relativize(directory)
                        .toString()
                        .matches("(.*/)?(\\.[^/]+|target|node_modules|src/test)");
                return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.toString().endsWith(suffix)) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return found.stream().sorted().toList();
    }
}
