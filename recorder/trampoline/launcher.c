/* The native half of org.jmpirun.base.ffi.JniBridge: the launcher's calls to C, and C's calls back. */
#include <errno.h>
#include <jni.h>
#include <pthread.h>
#include <stdlib.h>

#define NATIVE(name) JNICALL Java_org_jmpirun_base_ffi_JniBridge_##name
#define WORDS jlong a, jlong b, jlong c, jlong d, jlong e, jlong f, jlong g, jlong h

/* Some of the callees, such as fcntl, are variadic. To the others it makes no difference. */
typedef jlong any_function(jlong, ...);

static JavaVM *vm;
static jclass bridge;
static jmethodID called_back;
static pthread_key_t attached;
static __thread int saved_errno;

static void detach(void *unused) {
  (void)unused;
  (*vm)->DetachCurrentThread(vm);
}

static jint call_back(jint slot, WORDS) {
  JNIEnv *env;
  if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
    if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, NULL) != JNI_OK) abort();
    pthread_setspecific(attached, env);
  }
  jint result = (*env)->CallStaticIntMethod(env, bridge, called_back, slot, a, b, c, d, e, f, g, h);
  if ((*env)->ExceptionCheck(env)) {
    (*env)->ExceptionDescribe(env);
    (*env)->FatalError(env, "an exception left a callback from C");
  }
  return result;
}

/* A C function pointer carries no data, so each callback needs a function of its own. */
#define EIGHT(each, tens) each(tens##0) each(tens##1) each(tens##2) each(tens##3) each(tens##4) each(tens##5) each(tens##6) each(tens##7)
#define SLOTS(each) EIGHT(each, 00) EIGHT(each, 01) EIGHT(each, 02) EIGHT(each, 03)
#define DEFINE(octal) static jint slot_##octal(WORDS) { return call_back(octal, a, b, c, d, e, f, g, h); }
#define LIST(octal) slot_##octal,

SLOTS(DEFINE)
static jint (*const slots[])(WORDS) = {SLOTS(LIST)};

JNIEXPORT void NATIVE(link)(JNIEnv *env, jclass class) {
  (*env)->GetJavaVM(env, &vm);
  pthread_key_create(&attached, detach);
  bridge = (*env)->NewGlobalRef(env, class);
  called_back = (*env)->GetStaticMethodID(env, class, "calledBack", "(IJJJJJJJJ)I");
}

JNIEXPORT jlong NATIVE(invoke)(JNIEnv *env, jclass class, jlong function, WORDS) {
  (void)env, (void)class;
  jlong result = ((any_function *)function)(a, b, c, d, e, f, g, h);
  /* The JVM may change errno on its way back to Java. */
  saved_errno = errno;
  return result;
}

JNIEXPORT jint NATIVE(savedErrno)(JNIEnv *env, jclass class) {
  (void)env, (void)class;
  return saved_errno;
}

JNIEXPORT jlong NATIVE(slotAddress)(JNIEnv *env, jclass class, jint slot) {
  (void)env, (void)class;
  return (size_t)slot < sizeof slots / sizeof *slots ? (jlong)slots[slot] : 0;
}
