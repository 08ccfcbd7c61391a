/** The OpenAPI and AsyncAPI documents, and the page that shows them. */
@NullMarked
package org.smsrelay.api.docs;

import org.jspecify.annotations.NullMarked;
