//! Why a field that the model has no place for is left out, and whether that matters.

use stackform_model::spelling;

use super::{field::Field, service::gpu_request};

/// The fields that the model has a place for.
const READ: &str = "image build entrypoint command environment env_file labels annotations \
    healthcheck deploy scale ports expose volumes volumes_from tmpfs secrets configs networks \
    network_mode net depends_on links profiles user working_dir cpus mem_limit mem_reservation gpus \
    stop_grace_period cap_add cap_drop privileged read_only security_opt tty stdin_open shm_size";

/// Fields, whether the service behaves differently without them, and the reason.
const REASONS: [(&str, bool, &str); 13] = [
    (
        "container_name hostname domainname",
        false,
        "The platform names its containers. Where a service calls this name, it is rewritten.",
    ),
    ("logging log_driver log_opt", false, "The platform collects what containers print."),
    ("develop attach", false, "It serves work at a developer's terminal."),
    (
        "pull_policy pull_refresh_after dockerfile",
        false,
        "The platform pulls images by its own rules.",
    ),
    (
        "cpu_count cpu_percent cpu_shares cpu_period cpu_quota cpu_rt_runtime cpu_rt_period cpuset blkio_config memswap_limit mem_swappiness oom_kill_disable oom_score_adj pids_limit storage_opt cgroup cgroup_parent",
        false,
        "The platform shares out its machines by CPU and memory alone.",
    ),
    ("ulimits sysctls", true, "The platform's own limits and kernel settings hold."),
    ("init", false, "No init process is added, so the program must reap its own children."),
    ("stop_signal", true, "The container is stopped with the signal that its image names."),
    (
        "devices device_cgroup_rules pid ipc uts userns_mode use_api_socket group_add",
        true,
        "Containers get no such access to their machine here.",
    ),
    (
        "dns dns_search dns_opt extra_hosts external_links mac_address",
        true,
        "The platform's own DNS and addresses are used.",
    ),
    (
        "platform runtime isolation credential_spec",
        true,
        "The platform chooses the machine and the container runtime.",
    ),
    (
        "post_start pre_stop pre_start",
        true,
        "The hook is not run. Add it to the container's lifecycle.",
    ),
    ("label_file models", true, "The design has no place for it."),
];

/// `taken` lists further fields that were read. `tools` are as for `Project::into_app`.
pub fn report(service: &Field, is_job: bool, taken: &str, tools: &[(&str, &str)]) {
    let lists = |keys: &str, key: &str| keys.split_whitespace().any(|one| one == key);
    let gpus = gpu_request(service);
    for (key, field) in service.entries() {
        let is_taken = lists(READ, key)
            || lists(taken, key)
            || gpus.is_some_and(|own| std::ptr::eq(own, field));
        if is_taken || field.is_null() {
            continue;
        }
        match REASONS.iter().find(|(keys, ..)| lists(keys, key)) {
            Some((_, true, reason)) if field.text().is_none_or(|text| text.sketch() != "false") => {
                field.drop_with_warning(reason)
            }
            Some((.., reason)) => field.leave_out(reason),
            None if &**key == "restart" => {
                restart(field, &field.fixed().unwrap_or_default(), is_job)
            }
            None if key.starts_with("x-") => extension(key, field, tools),
            None => {
                let all = REASONS.iter().map(|(keys, ..)| *keys).chain([READ, "restart"]);
                let closest = spelling::closest(key, all.flat_map(str::split_whitespace));
                field.drop_with_warning(format!(
                    "A Compose service has no such field.{}",
                    spelling::suggestion(closest)
                ));
            }
        }
    }
    for (key, field) in service.entries_of("deploy") {
        match (&**key, field.fixed().as_deref()) {
            ("mode", Some("replicated")) => field.mark_used("Workloads are replicated."),
            ("mode", Some("replicated-job")) => {}
            ("mode", _) => field.drop_with_warning(
                "It runs as a fixed number of replicas, and not once on each machine.",
            ),
            ("placement", _) => {
                field.drop_with_warning("The platform places replicas by its own rules.")
            }
            ("restart_policy", _) => {
                restart(
                    field,
                    &field.fixed_at("condition").unwrap_or_else(|| "any".to_owned()),
                    is_job,
                );
            }
            ("update_config" | "rollback_config" | "endpoint_mode", _) => {
                field.leave_out("The platform updates replicas by its own rules.");
            }
            _ => {}
        }
    }
}

fn extension(key: &str, field: &Field, tools: &[(&str, &str)]) {
    match tools.iter().find(|(name, _)| key.strip_prefix("x-") == Some(name)) {
        Some((_, label)) => field.drop_with_warning(format!(
            "It is for {label}'s own tool. Make the same settings in the workload."
        )),
        None => field.leave_out("Compose ignores it."),
    }
}

fn restart(field: &Field, policy: &str, is_job: bool) {
    if is_job {
        field.leave_out("It runs as a job, to its end.");
    } else if matches!(policy, "always" | "unless-stopped" | "any") {
        field.mark_used("The platform restarts every container that stops, by its own rules.");
    } else {
        field.drop_with_warning(
            "The platform restarts it whenever it stops. If it is meant to finish, make it a job.",
        );
    }
}
