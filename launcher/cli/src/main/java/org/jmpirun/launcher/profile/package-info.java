/** A job's profile on the head: its verdict, and its three forms: summary, JSON and page. */
package org.jmpirun.launcher.profile;
