package org.stridelab.runtime.guide;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.panels.Question;
import org.stridelab.runtime.panels.QuestionPanel;

/** Takes a participant through a questionnaire, an item to a panel. Nothing is an answer until they have chosen and confirmed it. */
final class QuestionnaireRunner {
    private static final int LONGEST_FIGURE = 14;

    private final Dialogue dialogue;
    private final Questionnaire questionnaire;
    private final BiConsumer<String, String> save;
    private final BooleanSupplier leave;
    private final List<Item> items;
    private final Map<String, String> answers;

    QuestionnaireRunner(
            Dialogue dialogue,
            Questionnaire questionnaire,
            Map<String, String> given,
            BiConsumer<String, String> save,
            BooleanSupplier leave) {
        this.dialogue = dialogue;
        this.questionnaire = questionnaire;
        this.save = save;
        this.leave = leave;
        items = questionnaire.items().stream().filter(Item::suitsHeadset).toList();
        answers = new HashMap<>(given);
        // A browser may have left a rank that is given twice.
        answers.keySet().removeAll(questionnaire.gaps(given).keySet());
    }

    /** Whether it reached its end. {@code explain} tells them first how to answer. */
    boolean run(boolean explain) throws InterruptedException {
        boolean hasOpening =
                explain || items.isEmpty() || !questionnaire.instructions().isBlank();
        int furthest = firstOpenFrom(0);
        if (!items.isEmpty() && furthest == items.size()) {
            return true;
        }
        if (hasOpening && !open(explain)) {
            return false;
        }
        for (int index = furthest; index < items.size(); ) {
            Optional<Answer> pressed = ask(index, index > 0 || hasOpening);
            if (pressed.isEmpty() || (pressed.get() == Answer.BACK && index == 0 && !open(explain))) {
                return false;
            }
            if (pressed.get() == Answer.BACK) {
                index = Math.max(0, index - 1);
            } else {
                // After Back they pass their answers again, but not those of an earlier sitting that lie ahead.
                index = index < furthest ? index + 1 : firstOpenFrom(index + 1);
                furthest = Math.max(furthest, index);
            }
        }
        return true;
    }

    private boolean open(boolean explain) throws InterruptedException {
        return dialogue.ask(leave, () -> List.of(dialogue.cards().opening(questionnaire, explain && !items.isEmpty())))
                .isPresent();
    }

    private int firstOpenFrom(int start) {
        return IntStream.range(start, items.size())
                .filter(index -> !answers.containsKey(items.get(index).id()))
                .findFirst()
                .orElse(items.size());
    }

    /** The button that left the item. */
    private Optional<Answer> ask(int index, boolean canGoBack) throws InterruptedException {
        Item item = items.get(index);
        List<Answer> buttons = new ArrayList<>(canGoBack ? List.of(Answer.STOP, Answer.BACK) : List.of(Answer.STOP));
        buttons.addAll(item.optional() ? List.of(Answer.SKIP, Answer.CONFIRM) : List.of(Answer.CONFIRM));
        QuestionPanel panel = new QuestionPanel(
                new Question(
                        "question " + (index + 1) + " of " + items.size() + " in " + questionnaire.id(),
                        questionnaire.title(),
                        item.type() == Item.Type.RANK ? questionnaire.instructions() + "\n" + item.text() : item.text(),
                        index + 1,
                        items.size(),
                        keysOf(index),
                        buttons),
                dialogue.painter());
        String draft = answers.getOrDefault(item.id(), "");
        while (true) {
            Optional<Prompt> pressed = dialogue.ask(leave, showing(panel, item, draft));
            Answer answer = pressed.map(Prompt::answer).orElse(null);
            if (answer != Answer.KEY) {
                if (answer == Answer.CONFIRM || answer == Answer.SKIP) {
                    keep(item, answer == Answer.SKIP ? "" : item.accept(draft).orElseThrow());
                }
                return Optional.ofNullable(answer);
            }
            int key = pressed.orElseThrow().key();
            draft = item.type() == Item.Type.NUMBER
                    ? typed(draft, Question.Keypad.SIGNS.charAt(key))
                    : item.options().get(key);
        }
    }

    private static Panel showing(QuestionPanel panel, Item item, String draft) {
        if (item.type() == Item.Type.NUMBER) {
            return panel.typed(draft, item.accept(draft).isPresent());
        }
        int key = item.options().indexOf(draft);
        return key < 0 ? panel.blank() : panel.chosen(key);
    }

    private Question.Keys keysOf(int index) {
        Item item = items.get(index);
        if (item.type() == Item.Type.CHOICE) {
            return new Question.Choices(item.options());
        }
        if (item.type() == Item.Type.NUMBER) {
            return dialogue.cards().keypad(item);
        }
        // Only earlier items hold their ranks. If later ones did too, Back could never swap two.
        Set<Integer> taken = items.subList(0, index).stream()
                .filter(earlier -> areRivals(earlier, item))
                .map(earlier -> item.options().indexOf(answers.getOrDefault(earlier.id(), "")))
                .collect(Collectors.toSet());
        return new Question.Scale(item.options(), dialogue.cards().labels(item), taken);
    }

    private void keep(Item item, String answer) {
        for (Item other : items) {
            if (areRivals(other, item) && answer.equals(answers.get(other.id()))) {
                answers.remove(other.id());
                save.accept(other.id(), "");
            }
        }
        if (!answer.equals(answers.put(item.id(), answer))) {
            save.accept(item.id(), answer);
        }
    }

    private static boolean areRivals(Item one, Item other) {
        return one.type() == Item.Type.RANK && other.type() == Item.Type.RANK && !one.equals(other);
    }

    private static String typed(String figure, char sign) {
        if (sign == Question.Keypad.ERASE) {
            return figure.substring(0, Math.max(0, figure.length() - 1));
        }
        if (sign == '-') {
            return figure.startsWith("-") ? figure.substring(1) : "-" + figure;
        }
        return figure.length() >= LONGEST_FIGURE || (sign == '.' && figure.contains(".")) ? figure : figure + sign;
    }
}
