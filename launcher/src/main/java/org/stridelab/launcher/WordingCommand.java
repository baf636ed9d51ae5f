package org.stridelab.launcher;

import java.util.concurrent.Callable;
import java.io.IOException;
import tools.jackson.databind.json.JsonMapper;
import picocli.CommandLine.Mixin;
import org.stridelab.runtime.panels.Phrases;
import picocli.CommandLine.Command;

@Command(name = "wording", description = "Prints all that stations say to participants, as a file to translate.")
final class WordingCommand implements Callable<Integer> {
private final Terminal terminal;

@Mixin private PluginOption plugins = new PluginOption();

WordingCommand(Terminal terminal) { this.terminal = terminal; }

@Override public Integer call() throws IOException { terminal.result(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(Phrases.builtIn().with(plugins.catalogue(terminal)).all())); return 0; }
}
