package dev.clinker.bench;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.stax.OutputFactoryImpl;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** XML, with Aalto's stream reader and writer. */
final class Aalto extends Library {

    @Override
    String name() {
        return "Aalto";
    }

    @Override
    void read(Path file, Consumer<String[]> orders) throws IOException, XMLStreamException {
        try (InputStream bytes = Files.newInputStream(file)) {
            XMLStreamReader xml = new InputFactoryImpl().createXMLStreamReader(bytes);
            xml.nextTag();
            while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
                String[] order = new String[COLUMNS.size()];
                for (int i = 0; xml.nextTag() == XMLStreamConstants.START_ELEMENT; i++) {
                    order[i] = xml.getElementText();
                }
                orders.accept(order);
            }
        }
    }

    @Override
    void write(List<String[]> orders, Path file) throws IOException, XMLStreamException {
        try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            XMLStreamWriter xml = new OutputFactoryImpl().createXMLStreamWriter(bytes, "UTF-8");
            xml.writeStartElement("orders");
            for (String[] order : orders) {
                xml.writeStartElement("order");
                for (int i = 0; i < order.length; i++) {
                    xml.writeStartElement(COLUMNS.get(i));
                    xml.writeCharacters(order[i]);
                    xml.writeEndElement();
                }
                xml.writeEndElement();
            }
            xml.writeEndElement();
            xml.close();
        }
    }
}
