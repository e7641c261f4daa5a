/** Times variants against each other, and says which differences are more than noise. */
package org.jmpirun.tuning.measure;
