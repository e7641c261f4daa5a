package org.jmpirun.e2e.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks a test that is too slow for CI. {@code bin/test --whole} runs it. */
@EnabledIfSystemProperty(
    named = Sample.WHOLE_PROPERTY,
    matches = "true",
    disabledReason = "too slow for every run; bin/test --whole has it")
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface WholeRunOnly {}
