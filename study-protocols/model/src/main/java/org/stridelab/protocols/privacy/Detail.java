package org.stridelab.protocols.privacy;

/** A kind of thing that names, reaches or singles out a person. Where several fit, the first is the one that is told. */
enum Detail {
    EMAIL("e-mail addresses"),
    NETWORK("network addresses"),
    PHONE("phone numbers"),
    BIRTH("dates of birth"),
    IDENTIFIER("numbers or ids that single a person out"),
    NAME("names"),
    PLACE("addresses or places"),
    CONTACT("contact details"),
    NOTES("free text about a person");

    final String words;

    Detail(String words) {
        this.words = words;
    }
}
