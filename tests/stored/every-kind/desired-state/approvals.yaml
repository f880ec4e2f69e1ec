approvals:
  plugin/tracker:
    digest: sha256:8858fbc17490e455d81b023301674572039dd784a359b04b1963e97cee626c7c
    reason: read it
  mcp_server/files:
    digest: sha256:4eddb260aed617e73e69e2b8ea1ba9c5cd3403b32668b60775964a808389e6bc
    reason: read it
  mcp_server/docs:
    digest: sha256:51da1cd92b89bc9b9a984f467182172b60b1845566911b5ffafc7094c212a601
    reason: read it
