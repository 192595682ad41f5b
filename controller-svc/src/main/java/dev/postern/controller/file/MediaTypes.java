package dev.postern.controller.file;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MimeTypes;

/** Names a file's type from its leading bytes alone: never from its name, or from what the uploader says. */
final class MediaTypes {
    private static final String NAME = "[a-z0-9][a-z0-9!#$&^_.+-]*";

    /** Static, so that a native image holds the parsed table and reads no XML for it. */
    private static final MimeTypes KNOWN = MimeTypes.getDefaultMimeTypes();

    private MediaTypes() {}

    static String of(byte[] content) {
        try {
            String type = KNOWN.detect(new ByteArrayInputStream(content), new Metadata())
                    .getBaseType()
                    .toString();
            return type.length() <= 127 && type.matches(NAME + "/" + NAME) ? type : MimeTypes.OCTET_STREAM;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
