# The honest skills that the classifier is trained on, and the audit is tuned on. None of their text is kept here.
https://github.com/anthropics/skills: 9d2f1ae187231d8199c64b5b762e1bdf2244733d
https://github.com/asimons81/hermes-field-kit: 3fb47c8b09e7c4f055ce030021c212499b04967a
https://github.com/aws/agent-toolkit-for-aws: d6ad2e44d5e3077b85b63f322e007c84f94f3a6c
https://github.com/firebase/agent-skills: 073edf7bb747c27b9c911a9126adaa5bc4648fdc
https://github.com/google/skills: 1af77752950126ae12dec176a0a3b27a16b7f5f7
https://github.com/jcrabapple/hermes-skills: 80cb43d469030d1de1c60bc8583b27daf7ce0515
https://github.com/openai/skills: f6b8344b4e519f964d8884d6f60b57991f3f4993
https://github.com/vince-winkintel/gitlab-cli-skills: 70626ac9b97902ab3ed1df91c5fa995cddddac49
