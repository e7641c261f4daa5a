# Four ranks on two pods, under Kubeflow's MPI Operator: kubectl apply -f mpijob.yaml
# The image comes from the Containerfile beside this file.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: heat
spec:
  slotsPerWorker: 2
  mpiImplementation: OpenMPI
  runPolicy:
    cleanPodPolicy: Running
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.org/heat
              # Without Kubernetes' static CPU policy a pod sees all of its node's cores, so pods
              # that share a node would pin their ranks to the same ones.
              command: [jmpirun, --bind-to, none, /opt/app.jar]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.org/heat
              command: [/usr/sbin/sshd, -De]
              resources:
                limits:
                  cpu: 2
                  memory: 2Gi
              volumeMounts:
                - name: shared-memory
                  mountPath: /dev/shm
          # A container's own /dev/shm has only 64 MiB.
          volumes:
            - name: shared-memory
              emptyDir:
                medium: Memory
