/* The native half of mpi.ffi.LiveFrames. JNI may use private members. One that is missing leaves its error pending. */
#include <jni.h>

static jmethodID get_locals;

JNIEXPORT jobject JNICALL Java_mpi_ffi_LiveFrames_startCountingByJni(JNIEnv *env, jclass class, jclass tracer, jclass throwable) {
  (void)class;
  jfieldID counter = (*env)->GetStaticFieldID(env, tracer, "numThrowables", "Ljava/util/concurrent/atomic/AtomicLong;");
  jfieldID tracing = counter ? (*env)->GetStaticFieldID(env, throwable, "jfrTracing", "Z") : NULL;
  if (!tracing) return NULL;
  (*env)->SetStaticBooleanField(env, throwable, tracing, JNI_TRUE);
  return (*env)->GetStaticObjectField(env, tracer, counter);
}

JNIEXPORT jobject JNICALL Java_mpi_ffi_LiveFrames_walkerByJni(JNIEnv *env, jclass class, jclass live_frame, jobject options) {
  (void)class;
  get_locals = (*env)->GetMethodID(env, live_frame, "getLocals", "()[Ljava/lang/Object;");
  if (!get_locals) return NULL;
  jmethodID factory = (*env)->GetStaticMethodID(env, live_frame, "getStackWalker", "(Ljava/util/Set;)Ljava/lang/StackWalker;");
  return factory ? (*env)->CallStaticObjectMethod(env, live_frame, factory, options) : NULL;
}

JNIEXPORT jobject JNICALL Java_mpi_ffi_LiveFrames_variablesByJni(JNIEnv *env, jclass class, jobject frame) {
  (void)class;
  return (*env)->CallObjectMethod(env, frame, get_locals);
}

JNIEXPORT void JNICALL Java_mpi_ffi_LiveFrames_useNativeAccessor(JNIEnv *env, jclass class, jobject constructor, jclass accessors) {
  (void)class;
  jmethodID make = (*env)->GetStaticMethodID(env, accessors, "nativeAccessor",
                                             "(Ljava/lang/reflect/Constructor;)Ljdk/internal/reflect/ConstructorAccessorImpl;");
  if (!make) return;
  jmethodID set = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, constructor), "setConstructorAccessor",
                                      "(Ljdk/internal/reflect/ConstructorAccessor;)V");
  if (!set) return;
  jobject accessor = (*env)->CallStaticObjectMethod(env, accessors, make, constructor);
  if (!(*env)->ExceptionCheck(env)) (*env)->CallVoidMethod(env, constructor, set, accessor);
}
