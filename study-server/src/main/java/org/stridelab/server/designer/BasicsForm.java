package org.stridelab.server.designer;

/** A study's name, seed and course. */
final class BasicsForm {
    private BasicsForm() {}

    static Group of(Sheet sheet) {
        Place study = sheet.study();
        Field id = Field.line(study.get("id"), "Id").orElse(sheet.madeId());
        Field seed = Field.number(study.get("seed"), "Seed", "")
                .orElse("1")
                .help("Any whole number. It fixes random orders, ties between orders, and the order of dockings.");
        return new Group(study, Group.Look.PLAIN, "")
                .with(new Group(study, Group.Look.CARD, "The study")
                        .with(
                                Field.line(study.get("title"), "Title"),
                                sheet.madeId().isEmpty()
                                        ? id.lock().help("Part of addresses and exports, so it never changes.")
                                        : id.help("Part of addresses and exports, and cannot be changed later. "
                                                + "Left blank, it is made from the title."),
                                Field.prose(study.get("description"), "Description")
                                        .help("For your colleagues; participants do not see it."),
                                study.get("order").text().equals("random") ? sheet.structural(seed) : seed))
                .with(new Group(study.get("course"), Group.Look.CARD, "The course")
                        .with(CourseFields.choice(study.get("course"), "parkour")
                                .help("Laps run on this course, unless their step has another."))
                        .with(CourseFields.upload(study.get("course"))));
    }
}
