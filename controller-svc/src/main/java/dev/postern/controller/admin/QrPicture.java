package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.json.StrictJson;
import io.nayuki.qrcodegen.QrCode;

/** A QR code as the {@code size} and {@code path} of an SVG picture. */
final class QrPicture {
    private static final int MARGIN = 4;

    private QrPicture() {}

    static JsonNode of(String text) {
        QrCode code = QrCode.encodeText(text, QrCode.Ecc.MEDIUM);
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < code.size; y++) {
            for (int x = 0; x < code.size; x++) {
                if (code.getModule(x, y)) {
                    path.append('M')
                            .append(x + MARGIN)
                            .append(' ')
                            .append(y + MARGIN)
                            .append("h1v1h-1z");
                }
            }
        }
        return StrictJson.object().put("size", code.size + 2 * MARGIN).put("path", path.toString());
    }
}
