package dev.postern.credential.r2;

import java.io.InputStream;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One page of a ListObjectsV2 answer. */
record ObjectListing(List<Item> items, boolean truncated) {
    record Item(String key, long size, Instant modified) {}

    private static final Set<String> WANTED = Set.of("Key", "Size", "LastModified", "IsTruncated");

    static ObjectListing read(InputStream xml) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        List<Item> items = new ArrayList<>();
        Map<String, String> latest = new HashMap<>();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(xml);
            while (reader.hasNext()) {
                reader.next();
                if (reader.isStartElement() && WANTED.contains(reader.getLocalName())) {
                    latest.put(reader.getLocalName(), reader.getElementText());
                } else if (reader.isEndElement() && reader.getLocalName().equals("Contents")) {
                    items.add(new Item(
                            latest.getOrDefault("Key", ""),
                            Long.parseLong(latest.getOrDefault("Size", "")),
                            Instant.parse(latest.getOrDefault("LastModified", ""))));
                }
            }
        } catch (XMLStreamException | NumberFormatException | DateTimeParseException e) {
            throw S3.failed();
        }
        // Any other document would otherwise read as an empty bucket.
        if (!latest.containsKey("IsTruncated")) {
            throw S3.failed();
        }
        return new ObjectListing(items, "true".equals(latest.get("IsTruncated")));
    }
}
