package org.smsrelay.api.keys;

import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;

/** Makes a key the principal of the current request, whichever way the caller proved that it holds it. */
public final class SignIn {
    private SignIn() {}

    public static void as(ApiKey key) {
        SecurityContextHolder.getContext()
                .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(
                        key, null, AuthorityUtils.createAuthorityList("ROLE_" + key.role())));
    }
}
