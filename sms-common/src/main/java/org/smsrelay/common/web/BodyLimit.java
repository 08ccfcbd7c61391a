package org.smsrelay.common.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On a route's {@code Fields} parameter: a limit below the usual 1 MiB. A file's route gives its own to {@link Bodies#read}. */
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.RUNTIME)
public @interface BodyLimit {
    int bytes();
}
