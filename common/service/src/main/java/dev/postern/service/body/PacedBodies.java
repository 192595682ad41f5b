package dev.postern.service.body;

import jakarta.inject.Singleton;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.io.InputStream;

/** Refuses a streamed body that drips or stops, which would hold a thread. Only time spent waiting counts. */
@Provider
@Singleton
public final class PacedBodies implements ReaderInterceptor {

    @Override
    public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
        if (BodyLimit.of(context.getType(), context.getAnnotations()).isEmpty()) {
            context.setInputStream(new Paced(context.getInputStream()));
        }
        return context.proceed();
    }

    private static final class Paced extends InputStream {
        private final InputStream body;
        private final Pace pace = new Pace();

        Paced(InputStream body) {
            this.body = body;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            long began = System.nanoTime();
            int count;
            try {
                count = body.read(into, offset, length);
            } catch (IOException silentOrClosed) {
                throw Pace.tooSlow();
            }
            pace.received(Math.max(count, 0), System.nanoTime() - began);
            if (pace.isTooSlow(0)) {
                throw Pace.tooSlow();
            }
            return count;
        }
    }
}
