/**
 * The terms that planning and the runtime share: which host runs each rank, and how large a job may
 * be.
 */
package org.jmpirun.launcher.model;
