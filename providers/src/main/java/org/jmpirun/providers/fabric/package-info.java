/** Surveys one host's RDMA ports and network interfaces, and what libfabric and UCX offer there. */
package org.jmpirun.providers.fabric;
