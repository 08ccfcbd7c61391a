/** What the three services share. Each of them scans this package for components. */
@NullMarked
package org.smsrelay.common;

import org.jspecify.annotations.NullMarked;
