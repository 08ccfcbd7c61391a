package org.smsrelay.common.web;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives a controller the body as {@link Fields}, whatever content type it came under: {@code curl -d} names a wrong one. */
@Component
public final class Bodies implements WebMvcConfigurer, HandlerMethodArgumentResolver {
    /** Reads one byte past the limit at most, which is enough for {@link Fields} to refuse it. */
    public static byte[] read(HttpServletRequest request) {
        try {
            return request.getInputStream().readNBytes(Fields.MAX_BYTES + 1);
        } catch (IOException e) {
            throw Refusal.invalid("body", "did not arrive whole.");
        }
    }

    /** The body that the request's controller was given, if any. */
    public static Optional<Fields> parsed(HttpServletRequest request) {
        return Optional.ofNullable((Fields) request.getAttribute(Fields.class.getName()));
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    /** An {@code Accept} header must not turn the answer to a send that was accepted into an error. */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.APPLICATION_JSON, MediaType.ALL);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Fields.class;
    }

    @Override
    public Fields resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest servlet = requireNonNull(request.getNativeRequest(HttpServletRequest.class));
        Fields body = Fields.parse(read(servlet));
        servlet.setAttribute(Fields.class.getName(), body);
        return body;
    }
}
