#!/bin/sh
# Serves a new Django admin from the current folder. Usage: sh django.sh ADDRESS, with BENCH_PASSWORD set.
set -eu
python=/usr/bin/python3

$python -c 'import django' 2>/dev/null || {
	[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
	$sudo apt-get -qq update
	$sudo apt-get -qq install -y --no-install-recommends python3-django
}

$python -m django startproject office .
printf '\nDEBUG = False\nALLOWED_HOSTS = ["127.0.0.1"]\n' >>office/settings.py
$python manage.py migrate --verbosity 0
$python manage.py shell --command '
import os
from django.contrib.auth.models import Group, User
User.objects.create_superuser("manager", "manager@example.test", os.environ["BENCH_PASSWORD"])
User.objects.bulk_create(User(username=f"member{n:02}", email=f"member{n:02}@example.test") for n in range(1, 61))
Group.objects.bulk_create(Group(name=name) for name in ["Editors", "Support"])
'
exec $python manage.py runserver --noreload --insecure "$1"
