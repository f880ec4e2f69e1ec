# Enrols hosts. From then on they pull by themselves. Connect as the user that Hermes runs as:
#
#   ansible-playbook -i inventory playbook.yml \
#     -e reconciler_source=git+https://git.example.com/hermes-reconciler@v0.1.0 \
#     -e state_url=git@git.example.com:acme/skills -e allowed_signers=./allowed_signers
#
# Where python3 is older than 3.11, as on Ubuntu 22.04, install a newer one and add -e python=python3.11.
- name: Make Hermes hosts follow the desired state
  hosts: hermes
  gather_facts: false
  vars:
    environment_folder: "{{ ansible_facts.user_dir }}/.local/share/hermes-reconciler"
    reconcile: "{{ ansible_facts.user_dir }}/.local/bin/reconcile"
    signers_on_host: "{{ ansible_facts.user_dir }}/.hermes-allowed-signers"
    follow:
      - "--state={{ state_url }}"
      - "--ref={{ state_ref | default('v*') }}"  # the newest signed tag
      - "--host={{ inventory_hostname }}"
      - "--allowed-signers={{ signers_on_host }}"
      - "--report={{ report_place | default('') }}"
    timer:
      - "--kind={{ scheduler | default('cron') }}"
      - "--metrics={{ metrics_file | default('/var/lib/prometheus/node-exporter/hermes.prom') }}"
  tasks:
    - name: Find the user's home
      tags: [always]
      ansible.builtin.setup:
        gather_subset: ["!all", "!min", user]

    - name: Install hermes-reconciler
      tags: [install]
      ansible.builtin.pip:
        name: "{{ reconciler_source }}"
        virtualenv: "{{ environment_folder }}"
        virtualenv_command: "{{ python | default('python3') }} -m venv"

    - name: Make a directory for the command
      tags: [install]
      ansible.builtin.file:
        path: "{{ reconcile | dirname }}"
        state: directory
        mode: "0755"

    - name: Put it on PATH, where the stand-ins of sandboxed skills look for it
      tags: [install]
      ansible.builtin.file:
        src: "{{ environment_folder }}/bin/reconcile"
        dest: "{{ reconcile }}"
        state: link

    - name: Trust the keys that sign the desired state
      ansible.builtin.copy:
        src: "{{ allowed_signers }}"
        dest: "{{ signers_on_host }}"
        mode: "0644"

    - name: Schedule the apply, the weekly refresh and the daily gc
      ansible.builtin.command:
        argv: "{{ [reconcile, 'schedule', '--install', '--json'] + follow + timer }}"
        expand_argument_vars: false
      register: scheduled
      changed_when: scheduled.rc == 0 and (scheduled.stdout | from_json).changed

    - name: Apply now
      ansible.builtin.command:
        argv: "{{ [reconcile, '--apply', '--json'] + follow }}"
        expand_argument_vars: false
      register: applied
      changed_when: (applied.stdout | from_json).changes | default([]) | length > 0
