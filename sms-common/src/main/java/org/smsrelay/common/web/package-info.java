/** How every service reads a request's body and answers with a problem. */
@NullMarked
package org.smsrelay.common.web;

import org.jspecify.annotations.NullMarked;
