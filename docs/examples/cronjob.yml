# Keeps the volume of a Hermes pod in step with the desired state.
# Build its image with the Dockerfile beside this file.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: hermes-reconciler
spec:
  schedule: "7-59/15 * * * *"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 600
  jobTemplate:
    spec:
      backoffLimit: 0  # the next run is the retry
      activeDeadlineSeconds: 840
      template:
        metadata:
          annotations:
            # Mounted as /etc/passwd. ssh-keygen, which checks the signatures, runs only for a user that is in it.
            passwd: |
              hermes:x:10000:10000::/opt/data:/bin/sh
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10000  # as in Hermes's own image; change the passwd line with it
            runAsGroup: 10000
            seccompProfile: {type: RuntimeDefault}
          affinity:
            podAffinity:  # a ReadWriteOnce volume is on one node
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: {app: hermes}
          containers:
            - name: reconcile
              image: registry.example.com/hermes-reconciler:0.1.0
              command: [reconcile]
              args:
                - --apply
                - --state=https://git.example.com/acme/skills
                - --ref=v*  # the newest signed tag
                - --host=hermes-k8s  # a pod's own name changes with every run
                - --allowed-signers=/etc/reconciler/allowed_signers
              env:
                - {name: HERMES_HOME, value: /opt/data}  # the same path as in the Hermes pod
                - {name: XDG_CACHE_HOME, value: /opt/data/.cache}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              resources:
                requests: {cpu: 100m, memory: 128Mi}
                limits: {memory: 1Gi}
              volumeMounts:
                - {name: data, mountPath: /opt/data}
                - {name: user, mountPath: /etc/passwd, subPath: passwd, readOnly: true}
                - {name: signers, mountPath: /etc/reconciler, readOnly: true}
                - {name: scratch, mountPath: /tmp}
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: hermes-data}
            - name: user
              downwardAPI:
                items:
                  - {path: passwd, fieldRef: {fieldPath: "metadata.annotations['passwd']"}}
            - name: signers
              configMap: {name: hermes-allowed-signers}
            - name: scratch
              emptyDir: {}
