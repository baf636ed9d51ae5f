package org.stridelab.analysis.archives;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.Sha256;

/** Parts of file names for what people named. No two are the same, even to a file system that ignores case. */
final class FileLabels {
    /** BIDS allows + too, but its older validator does not. */
    private static final Pattern NOT_IN_BIDS = Pattern.compile("[^A-Za-z0-9]");

    private static final Pattern NOT_IN_FOLDERS = Pattern.compile("[^A-Za-z0-9_-]");
    private static final Pattern DEVICE_ON_WINDOWS = Pattern.compile("(?i)con|prn|aux|nul|com\\d|lpt\\d");
    private static final int LONGEST = 60;

    private final Map<String, String> labels = new HashMap<>();

    private FileLabels(Collection<String> given, Pattern unsafe) {
        List<String> names = given.stream().distinct().sorted().toList();
        Map<String, Integer> claims = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        names.forEach(name -> claims.merge(cleaned(name, unsafe), 1, Integer::sum));
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            String label = cleaned(name, unsafe);
            boolean usable =
                    !label.isEmpty() && !DEVICE_ON_WINDOWS.matcher(label).matches();
            if (usable && (label.equals(name) || claims.getOrDefault(label, 0) == 1) && taken.add(label)) {
                labels.put(name, label);
            }
        }
        for (String name : names) {
            for (String hash = Sha256.hex(name); !labels.containsKey(name); hash = Sha256.hex(hash)) {
                String label = cleaned(name, unsafe) + "x" + hash.substring(0, 6);
                if (taken.add(label)) {
                    labels.put(name, label);
                }
            }
        }
    }

    static FileLabels forBids(Collection<String> names) {
        return new FileLabels(names, NOT_IN_BIDS);
    }

    static FileLabels forFolders(Collection<String> names) {
        return new FileLabels(names, NOT_IN_FOLDERS);
    }

    String of(String name) {
        return Objects.requireNonNull(labels.get(name), name);
    }

    /** Decomposed first, so that an accent goes and its letter stays. */
    private static String cleaned(String name, Pattern unsafe) {
        String safe =
                unsafe.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD)).replaceAll("");
        return safe.substring(0, Math.min(safe.length(), LONGEST));
    }
}
