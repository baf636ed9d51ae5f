package org.stridelab.launcher;

import java.io.IOException;
import org.stridelab.runtime.panels.Phrases;
import picocli.CommandLine.Command;
import tools.jackson.databind.json.JsonMapper;

@Command(name = "wording", description = "Prints all that stations say to participants, as a file to translate.")
final class WordingCommand extends PluginCommand {

    @Override
    public Integer call() throws IOException {
        terminal.result(JsonMapper.shared()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(Phrases.builtIn().with(catalogue()).all()));
        return 0;
    }
}
