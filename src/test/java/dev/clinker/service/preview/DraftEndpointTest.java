package dev.clinker.service.preview;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import org.junit.jupiter.api.Test;

class DraftEndpointTest {
    private static final String ORDERS = "zip,town,price\n01234,Málaga,12.50\n";

    private final Client client = TestServer.shared().client();

    @Test
    void theDraftRunsOnItsSample() {
        Reply draft = client.post("/plans/draft", sample(ORDERS.getBytes(UTF_8))).expect(200);
        Form job = Form.of(draft.text()).file("files", "My Orders.csv", ORDERS);

        assertThat(draft.header("Content-Type")).isEqualTo("application/yaml;charset=UTF-8");
        assertThat(client.post("/jobs?output=result", job).expect(200).text()).isEqualTo(ORDERS);
    }

    @Test
    void takesACharset() {
        Form latin = sample(ORDERS.getBytes(ISO_8859_1));

        assertThat(client.post("/plans/draft?encoding=latin-1", latin).expect(200).text())
                .contains("encoding: ISO-8859-1\n");
        assertThat(client.post("/plans/draft?encoding=no!", latin).problem(400)).contains("`encoding`");
    }

    @Test
    void saysWhatIsWrong() {
        assertThat(client.post("/plans/draft", sample("[{\"a\":1},".getBytes(UTF_8))).problem(422)).contains("JSON");
        assertThat(client.post("/plans/draft", Form.of("pipeline: {}")).problem(422)).contains("`file`");
        assertThat(client.post("/plans/draft").problem(415)).contains("-F file=");
    }

    private static Form sample(byte[] content) {
        return new Form().file("file", "My Orders.csv", content);
    }
}
