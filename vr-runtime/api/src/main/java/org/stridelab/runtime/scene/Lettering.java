package org.stridelab.runtime.scene;

/** Paints single lines of text. */
public interface Lettering {
    /** White words on a dark, rounded strip. */
    Picture label(String text, float heightM);

    /** Such a strip for digits to be laid on. */
    Picture blank(float widthM, float heightM);

    /** White words alone, as large as a space allows. */
    Picture lettering(String text, float widthM, float heightM);

    /** A dark disc, a metre across. */
    Picture disc();
}
