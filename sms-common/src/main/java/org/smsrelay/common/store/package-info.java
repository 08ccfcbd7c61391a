/** The connection to MongoDB, and small collections held in memory. */
@NullMarked
package org.smsrelay.common.store;

import org.jspecify.annotations.NullMarked;
