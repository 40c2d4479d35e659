create table jobs (
    id              varchar(36) primary key,
    owner           varchar(255) not null,
    pipeline        varchar not null,
    status          varchar(16) not null,
    created_at      timestamp(6) with time zone not null,
    started_at      timestamp(6) with time zone,
    finished_at     timestamp(6) with time zone,
    attempts        int default 0 not null,
    -- The one attempt that may still change this row, and the name of its folder in the file store.
    attempt_id      varchar(36),
    idempotency_key varchar(255),
    fingerprint     varchar(64),
    -- JSON: the parts that were sent, the outputs that the plan declares, and the counts and files so far.
    uploads         varchar not null,
    outputs         varchar not null,
    result          varchar not null,
    constraint jobs_idempotency unique (owner, idempotency_key)
);

create index jobs_by_owner on jobs (owner, created_at desc, id desc);
create index jobs_by_age on jobs (created_at desc, id desc);
create index jobs_by_status on jobs (status, owner);
create index jobs_by_end on jobs (finished_at);
create index jobs_by_attempt on jobs (attempt_id);

-- Uploads on their way into the file store.
create table incoming_folders (
    folder   varchar(36) primary key,
    begun_at timestamp(6) with time zone not null
);

-- One row: the id that the file store holds too, and whether it has been put there.
create table installation (
    id        varchar(36),
    is_stored boolean not null
);
insert into installation (is_stored) values (false);

-- db-scheduler's own table.
create table scheduled_tasks (
    task_name            varchar(100) not null,
    task_instance        varchar(100) not null,
    task_data            bytea,
    execution_time       timestamp with time zone not null,
    picked               boolean not null,
    picked_by            varchar(255),
    last_success         timestamp with time zone,
    last_failure         timestamp with time zone,
    consecutive_failures int,
    last_heartbeat       timestamp with time zone,
    version              bigint not null,
    priority             smallint,
    primary key (task_name, task_instance)
);

create index scheduled_tasks_by_time on scheduled_tasks (execution_time);
