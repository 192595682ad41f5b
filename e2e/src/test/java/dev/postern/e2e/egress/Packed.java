package dev.postern.e2e.egress;

import dev.postern.e2e.harness.Unchecked;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Bodies as providers compress them. */
final class Packed {
    private Packed() {}

    static byte[] gzip(byte[] plain) {
        return Unchecked.get(() -> {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(plain);
            }
            return packed.toByteArray();
        });
    }

    static byte[] deflate(byte[] plain, boolean wrapped) {
        return Unchecked.get(() -> {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new DeflaterOutputStream(packed, new Deflater(6, !wrapped))) {
                out.write(plain);
            }
            return packed.toByteArray();
        });
    }
}
