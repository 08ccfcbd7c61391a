package org.smsrelay.phone.gateway;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jspecify.annotations.NullMarked;

/** Exempts a method from the build's check against Android 8's API. Its callers must test the SDK level first. */
@NullMarked
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface NeedsApi {
    /** The lowest SDK level on which the method may be called. */
    int value();
}
