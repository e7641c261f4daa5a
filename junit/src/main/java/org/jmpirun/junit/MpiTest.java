package org.jmpirun.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test that runs on every rank of an MPI job, in place of {@code @Test}. It passes if it
 * passes on all of them.
 *
 * <p>MPI is running, at {@code THREAD_MULTIPLE}, in the test and in its {@code @BeforeEach} and
 * {@code @AfterEach} methods. Constructors and {@code @BeforeAll} methods run in JUnit's own JVM as
 * well, where it is not. Tests of one size share their ranks until one of them fails.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(MpiTestExtension.class)
public @interface MpiTest {
  /** The test runs once for each of these numbers of ranks. */
  int[] ranks() default 2;

  /** After this long the test counts as deadlocked, and fails with the ranks' stacks. */
  int timeoutSeconds() default 30;
}
