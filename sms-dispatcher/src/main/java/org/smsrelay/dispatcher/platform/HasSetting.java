package org.smsrelay.dispatcher.platform;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** A blank setting counts as none, since that is how a Compose file passes on a variable that is not set. */
public abstract class HasSetting implements Condition {
    private final String name;

    protected HasSetting(String name) {
        this.name = name;
    }

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        var value = Binder.get(context.getEnvironment()).bind(name, String.class);
        return value.isBound() && !value.get().isBlank();
    }
}
