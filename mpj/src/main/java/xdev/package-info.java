/** The root of MPJ Express's exceptions, which its programs may catch. */
package xdev;
