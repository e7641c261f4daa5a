/*
 * The native half of mpi.ffi.Trampoline: calls any C function of integers and pointers for Java.
 * It knows nothing of MPI, so one binary serves every library.
 */
#include <dlfcn.h>
#include <jni.h>
#include <string.h>

typedef jlong words_function(jlong, jlong, jlong, jlong, jlong, jlong, jlong, jlong, jlong, jlong, jlong, jlong, jlong);

static JavaVM *vm;
static jclass trampoline;
static jmethodID called_back;

/* A thread of the MPI library's own may be the caller. The JVM takes it in for good. */
static void call_back(jlong first, jlong second, jlong third, jlong fourth) {
  JNIEnv *env;
  if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, NULL) != JNI_OK) return;
  (*env)->CallStaticVoidMethod(env, trampoline, called_back, first, second, third, fourth);
  if ((*env)->ExceptionCheck(env)) {
    (*env)->ExceptionDescribe(env);
    (*env)->FatalError(env, "an exception left a callback from C");
  }
}

JNIEXPORT jlong JNICALL Java_mpi_ffi_Trampoline_find(JNIEnv *env, jclass class, jstring name) {
  (void)class;
  const char *text = (*env)->GetStringUTFChars(env, name, NULL);
  if (!text) return 0;
  void *address = dlsym(RTLD_DEFAULT, text);
  (*env)->ReleaseStringUTFChars(env, name, text);
  return (jlong)address;
}

JNIEXPORT jlong JNICALL Java_mpi_ffi_Trampoline_call(JNIEnv *env, jclass class, jlong function, jlong a, jlong b, jlong c,
                                                     jlong d, jlong e, jlong f, jlong g, jlong h, jlong i, jlong j, jlong k,
                                                     jlong l, jlong m) {
  (void)env, (void)class;
  return ((words_function *)function)(a, b, c, d, e, f, g, h, i, j, k, l, m);
}

JNIEXPORT jdouble JNICALL Java_mpi_ffi_Trampoline_callForDouble(JNIEnv *env, jclass class, jlong function) {
  (void)env, (void)class;
  return ((jdouble(*)(void))function)();
}

JNIEXPORT jlong JNICALL Java_mpi_ffi_Trampoline_linkCallback(JNIEnv *env, jclass class) {
  (*env)->GetJavaVM(env, &vm);
  trampoline = (*env)->NewGlobalRef(env, class);
  called_back = (*env)->GetStaticMethodID(env, class, "calledBack", "(JJJJ)V");
  return (jlong)call_back;
}

/* Numbers of up to 8 bytes, on little-endian machines. */
JNIEXPORT jlong JNICALL Java_mpi_ffi_Trampoline_read(JNIEnv *env, jclass class, jlong address, jint bytes) {
  (void)env, (void)class;
  jlong value = 0;
  memcpy(&value, (void *)address, (size_t)bytes);
  return value;
}

JNIEXPORT void JNICALL Java_mpi_ffi_Trampoline_write(JNIEnv *env, jclass class, jlong address, jint bytes, jlong value) {
  (void)env, (void)class;
  memcpy((void *)address, &value, (size_t)bytes);
}

JNIEXPORT void JNICALL Java_mpi_ffi_Trampoline_copy(JNIEnv *env, jclass class, jarray array, jlong offset, jlong address,
                                                    jint bytes, jboolean to_array) {
  (void)class;
  char *elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  if (!elements) return;
  memcpy(to_array ? elements + offset : (void *)address, to_array ? (void *)address : elements + offset, (size_t)bytes);
  (*env)->ReleasePrimitiveArrayCritical(env, array, elements, to_array ? 0 : JNI_ABORT);
}
