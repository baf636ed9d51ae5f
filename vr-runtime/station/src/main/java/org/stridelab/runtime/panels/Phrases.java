package org.stridelab.runtime.panels;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.display.Controllers;
import org.stridelab.runtime.scene.Words;

/** Everything that Stridelab itself says to participants. A lab can replace any of it, as with a translation. */
public final class Phrases implements Words {
    public static final int MAX_BYTES = 1 << 18;
    private static final int LONGEST = 2000;
    private static final Pattern BLANK = Pattern.compile("\\{[^{}]*}");
    private static final Phrases BUILT_IN = readBuiltIn();

    private final Map<String, String> byKey;
    private final String sha256;

    private Phrases(Map<String, String> byKey, String sha256) {
        this.byKey = byKey;
        this.sha256 = sha256;
    }

    public static Phrases builtIn() {
        return BUILT_IN;
    }

    /** The built-in phrases, with those in a file in their place. */
    public static Phrases read(String source, String file, Catalogue catalogue) {
        Map<String, String> all = BUILT_IN.with(catalogue).all();
        JsonField root = JsonField.parse(source, file);
        Map<String, String> replaced = new TreeMap<>();
        root.members().forEach((key, field) -> {
            String usual = all.get(key);
            if (usual == null) {
                field.reject("is not a phrase; " + Wording.didYouMean(key, all.keySet()));
                return;
            }
            String text = field.text(LONGEST);
            BLANK.matcher(text)
                    .results()
                    .map(MatchResult::group)
                    .filter(blank -> !usual.contains(blank))
                    .findFirst()
                    .ifPresent(blank -> field.reject("has " + Wording.quote(blank)
                            + ", which is not filled in here; the built-in phrase is " + Wording.quote(usual)));
            replaced.put(key, text);
        });
        root.problems().throwIfAny();

        all.putAll(replaced);
        return new Phrases(all, Sha256.hex(replaced.toString()));
    }

    /** These phrases, and those of the catalogue's techniques and tasks that they lack. */
    public Phrases with(Catalogue catalogue) {
        Map<String, String> all = new TreeMap<>(byKey);
        catalogue.descriptors().forEach(plugin -> plugin.phrases().forEach(all::putIfAbsent));
        return new Phrases(all, sha256);
    }

    /** Identifies a lab's own phrases, whatever their file's layout; empty for the built-in ones. */
    public Optional<String> sha256() {
        return Optional.of(sha256).filter(hash -> !hash.isEmpty());
    }

    @Override
    public String say(String key, Object... blanks) {
        String text = Objects.requireNonNull(byKey.get(key), key);
        for (int index = 0; index < blanks.length; index += 2) {
            text = text.replace("{" + blanks[index] + "}", blanks[index + 1].toString());
        }
        return text;
    }

    /** These phrases, each in its form for a kind of controller where it has one. */
    public Phrases holding(Controllers controllers) {
        Map<String, String> fitted = new TreeMap<>(byKey);
        fitted.replaceAll((key, text) -> byKey.getOrDefault(key + "." + controllers.label(), text));
        return new Phrases(fitted, sha256);
    }

    /** The forms for a kind of controller that are still built in, although their plain phrase was replaced. */
    public List<String> leftOutFor(Controllers controllers) {
        return byKey.keySet().stream()
                .filter(this::isReplaced)
                .map(key -> key + "." + controllers.label())
                .filter(form -> byKey.containsKey(form) && !isReplaced(form))
                .toList();
    }

    public Map<String, String> all() {
        return new TreeMap<>(byKey);
    }

    private boolean isReplaced(String key) {
        return !say(key).equals(BUILT_IN.byKey.getOrDefault(key, say(key)));
    }

    private static Phrases readBuiltIn() {
        JsonField root = JsonField.parse("wording.json", Bundled.bytes(Phrases.class, "wording.json"), MAX_BYTES);
        Map<String, String> byKey = new TreeMap<>();
        root.members().forEach((key, field) -> byKey.put(key, field.text(LONGEST)));
        root.problems().throwIfAny();
        return new Phrases(byKey, "").with(Catalogue.builtIn());
    }
}
