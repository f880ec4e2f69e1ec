# A small embedding model for the tests of the `semantic` extra. They reach no hub themselves.
set -euo pipefail
[[ -e "$TOOLS/model/.ready" ]] && exit
"$PYTHON" - "$TOOLS/model" <<'PYTHON'
import sys

from huggingface_hub import hf_hub_download

for file in ("config.json", "1_Pooling/config.json", "tokenizer.json", "model.safetensors"):
    hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", file, local_dir=sys.argv[1])
PYTHON
touch "$TOOLS/model/.ready"
