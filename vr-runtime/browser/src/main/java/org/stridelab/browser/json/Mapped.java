package org.stridelab.browser.json;

/**
 * The compiler's {@code Records} adds this interface and its methods to every record. TeaVM's reflection would do
 * instead only where its analysis happens to see that a class gets there.
 */
public interface Mapped {

    void writeJson(Writer writer);

    /** Makes another record of this class. It is called on a blank one, whose constructor has not run. */
    Object readJson(Members members);
}
