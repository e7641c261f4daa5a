/** What the head asks of every host before it plans, and the code that answers there. */
package org.jmpirun.launcher.survey;
