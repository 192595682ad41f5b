package dev.postern.cli.audit;

import dev.postern.chain.ChainKey;
import dev.postern.chain.Link;
import dev.postern.cli.CommandException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A file of links, one JSON document a line: a whole export, or the checkpoint of one. */
final class LinkFile {
    private LinkFile() {}

    static void read(Path file, Consumer<Link> each) throws IOException {
        int number = 0;
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String json = ++number == 1 ? line.replaceFirst("^\uFEFF", "") : line;
                if (!json.isBlank()) {
                    each.accept(Link.fromJson(StrictJson.parse(json)));
                }
            }
        } catch (CharacterCodingException e) {
            throw invalid(file, "it is not UTF-8");
        } catch (MalformedJsonException e) {
            throw invalid(file, "line " + number + " is not an audit record: " + e.getMessage());
        }
    }

    /** The one signed link of each chain. */
    static Map<String, Link> readCheckpoint(Path file) throws IOException {
        Map<String, Link> links = new HashMap<>();
        read(file, link -> {
            if (link.checkpoint()
                            .filter(signed -> ChainKey.isSigned(link, signed.key()))
                            .isEmpty()
                    || links.put(link.chain(), link) != null) {
                throw invalid(
                        file, "it is not a checkpoint as `audit export --checkpoint` writes it, or it was changed");
            }
        });
        if (!links.keySet().containsAll(Link.CHAINS)) {
            throw invalid(file, "it is incomplete. A checkpoint has a line for each of " + Link.CHAINS);
        }
        return links;
    }

    static void requireNew(Path file) {
        if (Files.exists(file)) {
            throw invalid(file, "it exists, and earlier evidence is never overwritten. Choose another name");
        }
    }

    private static CommandException invalid(Path file, String reason) {
        return new CommandException("file-error", file + ": " + reason);
    }
}
