package org.smsrelay.api.templates;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.keys.Caller;
import org.smsrelay.api.keys.KeyTerms;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.channels.TemplateForm;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.PlatformTemplate;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.stereotype.Component;

/** The collection {@code templates}. */
@Component
public final class Templates implements KeyTerms.TemplateNames {

    private final MongoOperations mongo;
    private final CachedCollection<Template> cache;
    private final Dispatchers dispatchers;

    Templates(MongoOperations mongo, Caches caches, Dispatchers dispatchers) {
        this.mongo = mongo;
        this.cache = caches.of(Template.class);
        this.dispatchers = dispatchers;
    }

    /** Spaces around a name do not count, unless a template was stored with them. */
    public Optional<Template> named(String name) {
        return cache.find(template -> template.name().equals(name))
                .or(() -> cache.all().stream()
                        .filter(template -> template.name().strip().equals(name.strip()))
                        .findFirst());
    }

    /** The template that a request names, if its caller may send it. */
    public Template toSend(String name, Caller caller) {
        Template template =
                named(name).orElseThrow(() -> ErrorCode.UNKNOWN_TEMPLATE.at("template", Refusal.quote(name)));
        if (!template.isFor(caller)) {
            throw ErrorCode.TEMPLATE_NOT_GRANTED.at("template", Refusal.quote(name));
        }
        return template;
    }

    @Override
    public Optional<String> usableBy(@Nullable String team, String name) {
        return named(name)
                .filter(found -> team == null || found.team() == null || team.equals(found.team()))
                .map(Template::name);
    }

    /** As stored now, and not a second ago. */
    public Optional<Template> fresh(String name) {
        cache.fresh();
        return named(name);
    }

    /** The name under which a template is, or would be, stored. */
    String storedName(String name) {
        return named(name).map(Template::name).orElse(name.strip());
    }

    /** The caller's template that answers to a platform's code. Of several, one with that signature comes first. */
    public Optional<Template> withCode(String code, Collection<String> platforms, String signature, Caller caller) {
        Predicate<Template> answers = template -> template.isFor(caller)
                // Or a team could take over a code that an application with no team is about to use.
                && (template.team() == null
                        || caller.team() != null
                        || template.signature().equals(signature))
                && codesOf(template, platforms).anyMatch(code::equals);
        return cache.all().stream()
                .filter(answers.and(template -> template.signature().equals(signature)))
                .findFirst()
                .or(() -> cache.find(answers));
    }

    /** Its name serves too, so that a template that those platforms lack can be sent. */
    static Stream<String> codesOf(Template template, Collection<String> platforms) {
        return Stream.concat(
                platforms.stream()
                        .flatMap(name -> Stream.ofNullable(template.platforms().get(name)))
                        .map(PlatformTemplate::id),
                Stream.of(template.name()));
    }

    /** For a template that was saved before such a text was refused. */
    public Template requireNamedParams(Template template, String field) {
        return template.requireNamedParams(
                field,
                template.platforms().keySet().stream()
                        .anyMatch(name -> dispatchers.typeOf(name).form() == TemplateForm.NUMBERED));
    }

    /** What free text has in place of a template's parts: one for each platform that takes any text now. */
    public Map<String, PlatformTemplate> freeTextParts() {
        return dispatchers.textPlatforms().stream()
                .collect(Collectors.toMap(name -> name, name -> PlatformTemplate.WHOLE_TEXT));
    }

    /** The form of each platform's part, as the dispatchers have it now. Empty until one has started. */
    public Map<String, TemplateForm> forms() {
        dispatchers.refresh();
        var forms = new TreeMap<String, TemplateForm>();
        dispatchers.types().forEach((name, type) -> forms.put(name, type.form()));
        return forms;
    }

    public List<Template> all() {
        return cache.fresh().stream()
                .sorted(Comparator.comparing(Template::name))
                .toList();
    }

    void put(Template template) {
        cache.put(template);
    }

    /** False if one has that name. */
    boolean add(Template template) {
        boolean added = Mongo.insertOnce(mongo, template);
        cache.changed();
        return added;
    }

    /** Gives the one that is stored afterwards, which is another if someone else has just saved that name. */
    public Template putIfAbsent(Template template) {
        add(template);
        return named(template.name()).orElse(template);
    }

    void delete(String name) {
        cache.delete(name);
    }
}
