/** Devices, kernels and device collectives for Java ranks. */
module jmpirun.gpu {
  requires transitive jmpirun.bindings;

  exports org.jmpirun.gpu;
}
