fuse:
  dir: /litefs
  # The app does not run as root.
  allow-other: true

data:
  dir: /data/litefs
  # These logs hold pages that have since been erased. /privacy promises that they last under an hour.
  retention: 10m

# There is no proxy section: it cannot replay a body over 1 MB, so a standby forwards requests itself.

lease:
  type: consul
  candidate: ${FLY_REGION == PRIMARY_REGION}
  # The app migrates when it gets the lease, so a new machine need not seize it in the middle of a reply.
  promote: false
  # Replicas read this from /litefs/.primary, and forward to it.
  hostname: "${FLY_ALLOC_ID}.vm.${FLY_APP_NAME}.internal:${PORT}"
  advertise-url: "http://${FLY_ALLOC_ID}.vm.${FLY_APP_NAME}.internal:20202"
  consul:
    url: "${FLY_CONSUL_URL}"
    # Consul remembers the cluster under this key. After losing every volume, set LEASE_SUFFIX (docs/operations.md).
    key: "${FLY_APP_NAME}/primary${LEASE_SUFFIX}"

exec:
  # A new volume belongs to root.
  - cmd: install -d -o node -g node -m 700 /data/dearly
  # setpriv replaces itself with the command, which so gets LiteFS's stop signal.
  - cmd: setpriv --reuid=node --regid=node --init-groups env HOME=/home/node node bin/keep-running.js
