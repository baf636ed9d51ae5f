package org.stridelab.server.studies;

/** Tells those who save a study what its consent text means for the people who have agreed before. */
public interface Reconsent {
    /** How many have agreed to another text, and will be asked before their next session. It need not be saved yet. */
    int askedAgain(Protocol protocol);
}
